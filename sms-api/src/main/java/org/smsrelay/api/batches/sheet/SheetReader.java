package org.smsrelay.api.batches.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.numbers.Pasted;

/** Takes one sheet's rows in order: passes over what stands above the header, and reads the rest by it. */
final class SheetReader {
    private static final Pattern ERROR =
            Pattern.compile("(ERROR:)?#(N/A|REF!|VALUE!|NAME\\?|DIV/0!|NUM!|NULL!|SPILL!)|(Err|错误)[:：][0-9]{3}");

    /** What a sheet shows for a date that it cannot. */
    private static final Pattern HASHES = Pattern.compile("#{3,}");

    /** Only labels that no recipient could have: a list may well be one of 审核人 or 联系人. */
    private static final Pattern AUTHOR =
            Pattern.compile("\\h*([制填]\\h*表(\\h*人)?|(prepared|compiled) by)\\h*([:：].*)?", Pattern.CASE_INSENSITIVE);

    private final NumberCells numbers;
    private final @Nullable Csv text;
    private final Consumer<SheetRow> entries;
    private final int headerRow;
    private Columns columns;
    private int rows;
    private int furtherHeaders;
    private boolean hasUnlabelledRows;

    SheetReader(Columns columns, NumberCells numbers, @Nullable Csv text, Consumer<SheetRow> entries) {
        this.columns = columns;
        this.headerRow = columns.header().lower().number();
        this.numbers = numbers;
        this.text = text;
        this.entries = entries;
    }

    void take(RawRow row) {
        String cell = row.cell(columns.number());
        boolean hasDigits = NumberCells.digitsIn(cell) > 0;
        if (row.number() <= headerRow) {
            // It may as well be the first row of a list with no header, so it is not dropped without a word.
            if (numbers.holdsNumber(cell)) {
                emit(entryOf(row, cell).rejected(Flaw.ABOVE_HEADER, Flaw.ABOVE_HEADER.phrase()));
            }
            return;
        }
        boolean title = headerRow == 0 && rows == 0 && row.filled() == 1 && !hasDigits;
        if (row.filled() == 0 || title) {
            return;
        }
        Optional<Columns> next = hasDigits ? Optional.empty() : columns.under(row);
        if (next.isPresent()) {
            requireFew(++furtherHeaders);
            columns = next.get();
            return;
        }
        Optional<Flaw> whole = row.hidden()
                ? Optional.of(Flaw.HIDDEN)
                : Optional.ofNullable(text).flatMap(csv -> csv.flawOf(row, columns));
        if (whole.isPresent()) {
            emit(entryOf(row, cell).rejected(whole.get(), whole.get().phrase()));
        } else if (isFooter(row)) {
            emit(entryOf(row, cell).rejected(Flaw.FOOTER, Flaw.FOOTER.phrase()));
        } else if (!hasDigits) {
            emit(entryOf(row, cell).rejected(Flaw.BAD_NUMBER, Flaw.BAD_NUMBER.phrase(label(columns.number()))));
        } else {
            List<String> written = numbers.split(cell);
            written.forEach(to -> emit(checked(entryOf(written.size() == 1 ? row : withOnly(to, row), to), row)));
        }
    }

    void requireRows() {
        if (rows == 0) {
            throw ErrorCode.NO_ROWS.at("file", headerRow);
        }
    }

    /** A list of those who fill in forms has that label in every row, and so in its first. */
    private boolean isFooter(RawRow row) {
        boolean labelled =
                row.cells().stream().anyMatch(cell -> AUTHOR.matcher(cell).matches());
        hasUnlabelledRows |= !labelled;
        return labelled && hasUnlabelledRows;
    }

    private SheetRow entryOf(RawRow row, String to) {
        return new SheetRow(
                row.number(),
                to,
                columns.params().stream().map(row::cell).toList(),
                null,
                null,
                null,
                new SheetRow.Original(columns.names(), row.cells()));
    }

    /** So that a row which is corrected and uploaded again has none of the numbers that were fine. */
    private RawRow withOnly(String to, RawRow row) {
        var cells = new ArrayList<>(row.cells());
        cells.set(columns.number(), to);
        return new RawRow(row.number(), cells, false);
    }

    private SheetRow checked(SheetRow entry, RawRow row) {
        return Stream.concat(Stream.of(columns.number()), columns.params().stream())
                .flatMap(column -> flawOf(column == columns.number() ? entry.to() : row.cell(column))
                        .map(flaw -> entry.rejected(flaw, flaw.phrase(label(column))))
                        .stream())
                .findFirst()
                .orElse(entry);
    }

    private static Optional<Flaw> flawOf(String cell) {
        if (Pasted.isBlank(cell)) {
            return Optional.of(Flaw.EMPTY);
        }
        if (NumberCells.RUINED.matcher(cell).matches()) {
            return Optional.of(Flaw.RUINED);
        }
        if (ERROR.matcher(cell).matches()) {
            return Optional.of(Flaw.ERROR);
        }
        if (HASHES.matcher(cell).matches()) {
            return Optional.of(Flaw.BAD_DATE);
        }
        boolean isText = cell.indexOf('\ufffd') < 0
                && cell.indexOf('\0') < 0
                && UTF_8.newEncoder().canEncode(cell);
        return isText ? Optional.empty() : Optional.of(Flaw.NOT_TEXT);
    }

    private void emit(SheetRow entry) {
        requireFew(++rows);
        entries.accept(entry);
    }

    private static void requireFew(int count) {
        if (count > Spreadsheet.MAX_ROWS) {
            throw ErrorCode.TOO_MANY_ROWS.at("file", Spreadsheet.MAX_ROWS);
        }
    }

    /** A heading may be a paragraph, and every bad row repeats it. */
    private String label(int column) {
        String heading = columns.nameOf(column);
        return heading.length() > Header.LONGEST_HEADING ? Header.letterOf(column) : heading;
    }
}
