package org.smsrelay.api.batches.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.api.batches.sheet.Reading.assertRefused;
import static org.smsrelay.api.batches.sheet.Reading.entries;
import static org.smsrelay.api.batches.sheet.Reading.rows;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists as people write them. A slash with spaces around it stands for a line break. */
class ListsAsWrittenTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            班主任,王老师,联系电话,13900139000 / 姓名,家长手机号 / 张三,13800138001 / 李四,13800138002
            三年级 / 班主任,王老师,联系电话,13900139000 / 姓名,家长 / 张三,13800138001 / 李四,13800138002
            姓名,妈妈 / 张三,13800138001 / 李四,13800138002
            学号,身份证,邮箱,联系 / 20230101001,11010119900101123X,13900139000@qq.com,13800138001 / 20230101002,110101199001011234,,13800138002
            13800138001 / 13800138002
            张三,13800138001 / 李四,13800138002
            名单 / 张三,13800138001 / 李四,13800138002
            13800138001,13800138002
            13800138001 13800138002
            13800138001、13800138002
            手机号 / 13800138001，13800138002
            张三 13800138001 / 李四 13800138002
            Ann Lee 13800138001 / 2. 李四：13800138002
            张三13800138001，李四13800138002
            姓名,电话 / 张三,13800138001/13800138002
            姓名,电话 / 张三,妈妈13800138001；爸爸13800138002
            姓名,电话 / 张三,13800138001（妈妈） / 李四,１３８００１３８００２(2023级)
            姓名,家长, / ,关系,手机号 / 张三,母,13800138001 / 李四,父,13800138002
            姓名,手机号,成绩, / ,,语文,数学 / 张三,13800138001,90,91 / 李四,13800138002,80,81
            姓名,手机号 / 张三,13800138001 / 姓名,手机号 / 李四,13800138002
            姓名,手机号 / 张三,13800138001 / 手机号,姓名 / 13800138002,李四
            """)
    void eachOfTheseIsTheSameTwoPeople(String list) {
        assertThat(rows(utf8(list))).containsExactly("13800138001|", "13800138002|");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#接龙 / 请各位家长填写电话，有问题联系王老师13900139000 / 1. 张三妈妈 13800138001 / 2. 李四爸爸 13800138002",
                "三年级通知名单 联系人 13900139000 / 13800138001 / 13800138002"
            })
    void aNumberInATitleAboveAListWithNoHeaderGetsNothing(String list) {
        assertThat(Reading.entries(utf8(list), Reading.wanted()))
                .extracting(SheetRow::flaw)
                .containsExactly(Flaw.ABOVE_HEADER, null, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"name 手机 / 张三13800138001 / 李 四：13800138002", "name 手机 / 1.张三 13800138001 / 2、李 四 13800138002"})
    void aNameBeforeANumberIsACellOfItsOwn(String list) {
        assertThat(rows(utf8(list), "name")).containsExactly("13800138001|张三", "13800138002|李 四");
    }

    @ParameterizedTest
    @ValueSource(strings = {"制表人,13900139000", "制 表：王老师,13900139000", "填表人:,13900139000", "Prepared by,13900139000"})
    void whoMadeTheSheetGetsNothing(String footer) {
        assertThat(Reading.entries(utf8("姓名,手机号 / 张三,13800138001 / 联系人,13800138002 / " + footer), Reading.wanted()))
                .extracting(SheetRow::flaw)
                .containsExactly(null, null, Flaw.FOOTER);
    }

    @Test
    void aLabelThatEveryRowHasIsNoFooter() {
        assertThat(Reading.entries(utf8("身份,手机号 / 填表人,13800138001 / 填表人,13800138002"), Reading.wanted()))
                .extracting(SheetRow::flaw)
                .containsExactly(null, null);
    }

    @Test
    void aFirstPersonWithoutANumberIsNoHeader() {
        assertThat(Reading.entries(utf8("张三,未填 / 李四,13800138002"), Reading.wanted()))
                .extracting(SheetRow::flaw)
                .containsExactly(Flaw.BAD_NUMBER, null);
    }

    @Test
    void numbersWithCommasMayTakeSeveralLines() {
        assertThat(rows(utf8("13800138001，13800138002， / 13800138003")))
                .containsExactly("13800138001|", "13800138002|", "13800138003|");
    }

    @Test
    void theGroupsOfANumberStayTogether() {
        assertThat(rows(utf8("138 0013 8001 138 0013 8002"))).containsExactly("138 0013 8001|", "138 0013 8002|");
        assertThat(rows(utf8("name 手机 / 张三 138 0013 8001 / 李四 +86 13800138002"), "name"))
                .containsExactly("138 0013 8001|张三", "+86 13800138002|李四");
        assertThat(rows(utf8("手机 / 13800138001 / 138 0013 8001 1")))
                .containsExactly("13800138001|", "138 0013 8001 1|");
    }

    @Test
    void aMistypedNumberBesideAGoodOneIsNotDropped() {
        assertThat(rows(utf8("姓名,电话 / 张三,13800138001/1380013800"))).containsExactly("13800138001|", "1380013800|");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "班主任,王老师,联系电话,13900139000 / 姓名,家长手机号,紧急联系人 / 张三,13800138001,13700137000",
                "姓名,家长手机号,备用 / 张三,13800138001, / 李四,13800138002, / 王五,13800138003,13700137000",
                "姓名,家长手机号,备用 / 张三,1.38E+10,13700137000"
            })
    void twoColumnsOfNumbersNeedAChoice(String list) {
        assertRefused(utf8(list), "both \"家长手机号\" (B) and");
        assertThat(entries(utf8(list), new WantedColumns(List.of(), Map.of(), "B", null, null)))
                .extracting(SheetRow::to)
                .isNotEmpty()
                .noneMatch(to -> to.startsWith("137") || to.startsWith("139"));
    }

    @Test
    void aRemarkThatMentionsANumberIsNoColumnOfThem() {
        assertThat(rows(utf8("手机,备注 / 13800138001,爸爸13700137000 / 13800138002, / 13800138003,")))
                .hasSize(3)
                .noneMatch(row -> row.startsWith("137"));
    }

    @Test
    void noRowThatHasANumberIsPassedOverInSilence() {
        assertThat(rows(utf8("张三,13800138001 / 李四,无 / 王五,13800138002")))
                .containsExactly("13800138001|", "B: holds no number.", "13800138002|");
        assertThat(entries(utf8("班主任,13900139000 / 姓名,手机号 / 张三,13800138001"), Reading.wanted()))
                .extracting(SheetRow::flaw)
                .containsExactly(Flaw.ABOVE_HEADER, null);
        assertThat(rows(utf8("姓名,家长 / 张三,无 / 李四,13800138002"))).containsExactly("家长: holds no number.", "13800138002|");
    }

    @Test
    void aColumnIsNamedByItsHeadingItsGroupOrItsLetter() {
        var list = utf8("姓名,爸爸,,妈妈, / ,电话,A,电话,职业 / 张三,13800138001,甲,13800138002,乙");

        assertThat(rows(
                        list,
                        new WantedColumns(
                                List.of("x", "y", "z"), Map.of("x", "姓名", "y", "A", "z", "$A"), "妈妈 电话", null, null)))
                .containsExactly("13800138002|张三|甲|张三");
        assertThat(rows(utf8("张三 13800138001"), new WantedColumns(List.of("x"), Map.of("x", "a"), "b", null, null)))
                .containsExactly("13800138001|张三");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            GBK → 谢伟,钱伟,魏强
            Big5 → 陳大文,張小明,李美玲
            Big5 → 王小明
            windows-1252 → José,Zoë
            windows-1252 → Müller,François
            windows-1252 → Renée
            """)
    void garbledValuesRefuseTheFileUntilItsEncodingIsNamed(String encoding, String names) {
        var charset = Charset.forName(encoding);
        var expected = Stream.of(names.split(",", -1))
                .map(name -> "13800138000|" + name)
                .toList();
        var file = ("phone,name\n" + String.join("\n", expected).replace('|', ',') + "\n").getBytes(charset);

        assertRefused(file, "looks garbled", "name");
        assertThat(new Spreadsheet(file, Reading.wanted(), "CN").outline().garbled())
                .isTrue();
        assertThat(rows(file, new WantedColumns(List.of("name"), Map.of(), null, null, charset)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, José",
        "UTF-8, Иван",
        "UTF-8, Ελένη",
        "UTF-8, £5",
        "UTF-8, 陳大文",
        "GBK, 陳大文",
        "GBK, 王玥",
        "GBK, 卡拉OK",
        "GBK, 阿依古丽·买买提"
    })
    void soundTextIsNotTakenForGarbled(String encoding, String name) {
        assertThat(rows(("phone,name\n13800138000," + name).getBytes(Charset.forName(encoding)), "name"))
                .containsExactly("13800138000|" + name);
    }

    @Test
    void aGarbledHeadingIsNamedAsTheCauseOfAMissingColumn() {
        assertRefused("手機號碼,姓名\n13800138000,陳大文".getBytes(Charset.forName("Big5")), "looks garbled", "姓名");
    }

    private static byte[] utf8(String list) {
        return list.replace(" / ", "\n").getBytes(UTF_8);
    }
}
