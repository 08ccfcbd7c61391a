/** Telling lists and subscribers about events, apart from the path that sends. */
@NullMarked
package org.smsrelay.dispatcher.changes;

import org.jspecify.annotations.NullMarked;
