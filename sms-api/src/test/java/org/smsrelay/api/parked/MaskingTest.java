package org.smsrelay.api.parked;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"to":"+86 138-0013-8000"}                   | {"to":"+138****8000"}
            {"to":"+44791112345","template":"login"}     | {"to":"+****","template":"login"}
            {"params":{"code":"AB}CD","n":12},"x":1}     | {"params":{"code":"****","n":"****"},"x":1}
            {'params': {'code': 'ABCD'                   | {'params': {'code': "****"
            {"text":"code \\"ABCD\\""}                   | {"text":"****"}
            验证码０４２９１７                           | 验证码****
            {"callbackUrl":"https://u:p@a.example/t?k"}  | {"callbackUrl":"https://a.example/…"}
            {"sendAt":"2030-01-31T08:00:00Z"}            | {"sendAt":"2030-01-31T08:00:00Z"}
            """)
    void numbersCodesAndTokensAreHidden(String body, String shown) {
        assertThat(Masking.of(body)).isEqualTo(shown);
    }

    @Test
    void aLongBodyIsCutBetweenCharacters() {
        assertThat(Masking.of("😀".repeat(600))).isEqualTo("😀".repeat(500) + "…");
    }
}
