package org.smsrelay.api.console;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smsrelay.api.templates.Template;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.message.Segments;
import org.smsrelay.common.numbers.Numbers;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What the pages show but cannot work out. These change nothing, and are posts to keep their input out of URLs. */
@RestController
@RequestMapping("/console/api")
final class PreviewRoutes {
    private static final int MAX_TEXT = 5000;
    private static final int MAX_LINK = 900;

    private final RelaySettings settings;

    record Length(int characters, int segments, int limit) {}

    /** A string of 0 and 1 for each row. */
    record QrCode(List<String> rows) {}

    PreviewRoutes(RelaySettings settings) {
        this.settings = settings;
    }

    /** Without {@code to}, it counts as for a mainland number. */
    @PostMapping("/segments")
    Length segments(Fields body) {
        String text = body.only("text", "to").requiredText("text", MAX_TEXT);
        String to = body.scalar("to")
                .map(number -> Numbers.e164("to", number, settings.region()))
                .orElse("+86");
        return new Length(text.length(), Segments.count(text, to), Template.MAX_TEXT);
    }

    @PostMapping("/qr")
    QrCode qr(Fields body) throws WriterException {
        ByteMatrix code = Encoder.encode(body.only("text").requiredText("text", MAX_LINK), ErrorCorrectionLevel.L)
                .getMatrix();
        return new QrCode(IntStream.range(0, code.getHeight())
                .mapToObj(y -> IntStream.range(0, code.getWidth())
                        .mapToObj(x -> String.valueOf(code.get(x, y)))
                        .collect(Collectors.joining()))
                .toList());
    }
}
