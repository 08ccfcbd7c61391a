package org.smsrelay.api.batches.sheet;

/** What is wrong with a row or a cell, as a code and in English. */
record Problem(Flaw flaw, String reason) {
    Problem in(String column) {
        return new Problem(flaw, column + ": " + reason);
    }

    Entry refusing(int row, String to) {
        return Entry.refused(row, to, flaw, reason);
    }
}
