package org.smsrelay.dispatcher.platform;

import java.util.List;
import org.smsrelay.common.lifecycle.Outcome;

/** A platform's answer to a call for several recipients. */
public sealed interface Verdict {
    /** The call was taken, refused or left unclear as a whole. */
    record ForAll(Outcome outcome) implements Verdict {}

    /** One outcome for each recipient, in their order. */
    record ForEach(List<Outcome> outcomes) implements Verdict {}
}
