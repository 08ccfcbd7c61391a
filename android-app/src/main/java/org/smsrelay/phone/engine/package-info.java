/** The phone's polling, pacing and journal rules, in plain Java that also runs on Android 8. */
@NullMarked
package org.smsrelay.phone.engine;

import org.jspecify.annotations.NullMarked;
