/** Makes, sends and checks verification codes. */
@NullMarked
package org.smsrelay.api.verifications;

import org.jspecify.annotations.NullMarked;
