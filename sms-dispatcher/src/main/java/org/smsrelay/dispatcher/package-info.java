/** The service that calls the platforms and runs the timer. It alone holds platform credentials. */
@NullMarked
package org.smsrelay.dispatcher;

import org.jspecify.annotations.NullMarked;
