/** The service that gateway phones poll. */
@NullMarked
package org.smsrelay.bridge;

import org.jspecify.annotations.NullMarked;
