package org.smsrelay.phone.engine;

/**
 * One message that the bridge has leased to this installation.
 *
 * @param sendWithinSeconds counted from the start of the poll that brought the task
 * @param otp whether it is a verification code, which goes first and may use the reserved budget
 */
public record Task(String id, String to, String text, long sendWithinSeconds, boolean otp, String mode) {
    /** Leaves out the number and the text, so that a task is safe to log. */
    @Override
    public String toString() {
        return "Task " + id;
    }
}
