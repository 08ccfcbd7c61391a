/** Who may call the API, and for what. */
@NullMarked
package org.smsrelay.api.keys;

import org.jspecify.annotations.NullMarked;
