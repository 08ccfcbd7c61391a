/** Moving a month of the log out to a file, and back. */
@NullMarked
package org.smsrelay.api.archive;

import org.jspecify.annotations.NullMarked;
