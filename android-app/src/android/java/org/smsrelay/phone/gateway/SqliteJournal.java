package org.smsrelay.phone.gateway;

import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteOpenHelper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.engine.Entry;
import org.smsrelay.phone.engine.Journal;
import org.smsrelay.phone.engine.Outcome;
import org.smsrelay.phone.engine.Result;

/** The journal, and the radio's codes for single parts. It holds no number and no text. */
final class SqliteJournal extends SQLiteOpenHelper implements Journal {
    SqliteJournal(Context context) {
        super(context, "journal.db", null, 1);
    }

    /** "About to send" must survive a flat battery, which Android's default for a write-ahead log does not promise. */
    @Override
    public void onConfigure(SQLiteDatabase db) {
        db.disableWriteAheadLogging();
        db.execSQL("PRAGMA synchronous = FULL");
    }

    @Override
    public void onCreate(SQLiteDatabase db) {
        db.execSQL("CREATE TABLE installation (id TEXT NOT NULL, failures INTEGER NOT NULL)");
        db.execSQL(
                "INSERT INTO installation VALUES (?, 0)",
                new Object[] {UUID.randomUUID().toString()});
        db.execSQL("""
                CREATE TABLE entry (id TEXT PRIMARY KEY, at INTEGER NOT NULL, parts INTEGER NOT NULL,
                  otp INTEGER NOT NULL, results TEXT NOT NULL, reported INTEGER NOT NULL,
                  settled INTEGER NOT NULL, outcome TEXT)""");
        db.execSQL("CREATE INDEX entry_at ON entry (at)");
        db.execSQL("CREATE INDEX entry_settled ON entry (settled, at)");
        db.execSQL("""
                CREATE TABLE part (task TEXT NOT NULL, stage TEXT NOT NULL, position INTEGER NOT NULL,
                  code INTEGER NOT NULL, PRIMARY KEY (task, stage, position))""");
        db.execSQL("CREATE TRIGGER purge AFTER DELETE ON entry BEGIN DELETE FROM part WHERE task = old.id; END");
    }

    @Override
    public void onUpgrade(SQLiteDatabase db, int from, int to) {
        throw new IllegalStateException("The journal has only one version");
    }

    @Override
    public String installationId() {
        return DatabaseUtils.stringForQuery(getWritableDatabase(), "SELECT id FROM installation", null);
    }

    @Override
    public @Nullable Entry find(String id) {
        var found = entries("id = ?", id);
        return found.isEmpty() ? null : found.get(0);
    }

    /** A replacement fires no trigger, so the entry keeps its parts. */
    @Override
    public void put(Entry entry) {
        var results = entry.results();
        var row = new ContentValues();
        row.put("id", entry.id());
        row.put("at", entry.epochMillis());
        row.put("parts", entry.parts());
        row.put("otp", entry.otp());
        row.put("results", results.stream().map(SqliteJournal::line).collect(Collectors.joining()));
        row.put("reported", entry.reported());
        row.put("settled", entry.settled());
        row.put(
                "outcome",
                results.isEmpty()
                        ? null
                        : results.get(results.size() - 1).outcome().name());
        getWritableDatabase().replaceOrThrow("entry", null, row);
    }

    @Override
    public List<Entry> unsettled() {
        return entries("settled = 0");
    }

    @Override
    public List<Entry> since(long epochMillis) {
        return entries("at >= ?", Long.toString(epochMillis));
    }

    @Override
    public void purge(long epochMillis) {
        getWritableDatabase().execSQL("DELETE FROM entry WHERE settled = 1 AND at < ?", new Object[] {epochMillis});
    }

    @Override
    public int failuresInARow() {
        return (int) DatabaseUtils.longForQuery(getWritableDatabase(), "SELECT failures FROM installation", null);
    }

    @Override
    public void putFailuresInARow(int count) {
        getWritableDatabase().execSQL("UPDATE installation SET failures = ?", new Object[] {count});
    }

    /** Stores a part's code, and returns the codes so far of its task and stage. */
    List<Integer> putPart(Part part, int code) {
        var stage = part.stage().name();
        getWritableDatabase()
                .execSQL(
                        "INSERT OR REPLACE INTO part SELECT id, ?, ?, ? FROM entry WHERE id = ?",
                        new Object[] {stage, part.index(), code, part.taskId()});
        return rows(
                "SELECT code FROM part WHERE task = ? AND stage = ? ORDER BY position",
                row -> row.getInt(0),
                part.taskId(),
                stage);
    }

    /** How many of the entries made since a wall-clock time stand at an outcome. */
    int count(Outcome outcome, long epochMillis) {
        return (int)
                DatabaseUtils.queryNumEntries(getWritableDatabase(), "entry", "outcome = ? AND at >= ?", new String[] {
                    outcome.name(), Long.toString(epochMillis)
                });
    }

    private List<Entry> entries(String condition, String... arguments) {
        return rows(
                "SELECT id, at, parts, otp, results, reported FROM entry WHERE " + condition + " ORDER BY at",
                row -> new Entry(
                        row.getString(0),
                        row.getLong(1),
                        row.getInt(2),
                        row.getInt(3) != 0,
                        results(row.getString(0), row.getString(4)),
                        row.getInt(5)),
                arguments);
    }

    private <T> List<T> rows(String query, Function<Cursor, T> read, String... arguments) {
        try (var cursor = getWritableDatabase().rawQuery(query, arguments)) {
            var rows = new ArrayList<T>();
            while (cursor.moveToNext()) {
                rows.add(read.apply(cursor));
            }
            return rows;
        }
    }

    /** Codes are the app's own words, so none holds a line break. */
    private static String line(Result result) {
        return result.outcome().name() + (result.code() == null ? "" : " " + result.code()) + "\n";
    }

    private static List<Result> results(String id, String lines) {
        return Arrays.stream(lines.split("\n"))
                .filter(line -> !line.isEmpty())
                .map(line -> line.split(" ", 2))
                .map(words -> new Result(id, Outcome.valueOf(words[0]), words.length > 1 ? words[1] : null))
                .collect(Collectors.toList());
    }
}
