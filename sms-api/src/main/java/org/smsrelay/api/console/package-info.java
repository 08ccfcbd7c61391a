/** The operators' web console: its files, its sessions and the few routes that only it needs. */
@NullMarked
package org.smsrelay.api.console;

import org.jspecify.annotations.NullMarked;
