package org.smsrelay.dispatcher.platform;

import java.util.List;

/**
 * One pushed delivery report. It waits in a queue, across upgrades: add fields, never rename them.
 *
 * @param numbers the recipient in E.164; several if the platform's spelling leaves a doubt
 * @param outId empty if the platform gave none back
 * @param code safe to store and to log
 */
public record PushedReport(List<String> numbers, String outId, String receiptId, boolean delivered, String code) {
    @Override
    public String toString() {
        return code;
    }
}
