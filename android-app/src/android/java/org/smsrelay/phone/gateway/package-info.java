/** Runs the engine on Android: the service, the SIM, the journal, and the one facade that the screens use. */
@NullMarked
package org.smsrelay.phone.gateway;

import org.jspecify.annotations.NullMarked;
