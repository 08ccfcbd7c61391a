package org.smsrelay.api.batches.sheet;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.json.Refusal;

/** Takes one sheet's rows in order: passes over what stands above the header, and reads the rest by it. */
final class Table {
    /** Rows that are not empty. */
    static final int HEADER_WITHIN = 50;

    private static final int MAX_COLUMNS = 16_384;

    private final Wanted wanted;
    private final Consumer<Entry> entries;
    private @Nullable Header header;
    private Headings closest;
    private int closestRow;
    private int above;
    private int rows;

    Table(Wanted wanted, Consumer<Entry> entries) {
        this.wanted = wanted;
        this.entries = entries;
        this.closest = new Headings(List.of(), wanted);
    }

    /**
     * False once there is no hope of a header.
     *
     * @param problem what the file's format says is wrong with the row
     */
    boolean take(int row, List<String> written, @Nullable Problem problem) {
        requireColumn(row, written.size() - 1);
        List<String> cells = written.stream().map(Header::trim).toList();
        if (cells.stream().allMatch(String::isEmpty)) {
            return true;
        }
        if (header == null) {
            seekHeader(row, cells);
            return header != null || ++above < HEADER_WITHIN;
        }
        if (++rows > Spreadsheet.MAX_ROWS) {
            throw Refusal.tooLarge("file", "has more than " + Spreadsheet.MAX_ROWS + " rows. Split it.");
        }
        entries.accept(problem == null ? header.read(row, cells) : problem.refusing(row, header.numberIn(cells)));
        return true;
    }

    static void requireColumn(int row, int column) {
        if (column >= MAX_COLUMNS) {
            throw Refusal.tooLarge("file", "row %d has more than %d columns.".formatted(row, MAX_COLUMNS));
        }
    }

    /** Whether there is something to the right of the header's last cell. */
    boolean overflows(List<String> cells) {
        return header != null && cells.stream().skip(header.names().size()).anyMatch(cell -> !cell.isBlank());
    }

    /** Of several sheets that gave no rows, the greatest is the one to explain. */
    long promise() {
        return closest.found();
    }

    void requireRows() {
        if (header == null) {
            throw Refusal.invalid(
                    "file",
                    (closestRow == 0
                                    ? "has no header in its first " + HEADER_WITHIN + " rows. It needs a column for "
                                    : "its header, in row " + closestRow + ", has no column for ")
                            + String.join(", and for ", closest.missing()) + ".");
        }
        if (rows == 0) {
            throw Refusal.invalid("file", "has no rows below its header, which is row " + closestRow + ".");
        }
    }

    private void seekHeader(int row, List<String> cells) {
        var headings = new Headings(cells, wanted);
        if (headings.found() > closest.found()) {
            closest = headings;
            closestRow = row;
        }
        if (headings.missing().isEmpty()) {
            header = headings.header(row);
        }
    }
}
