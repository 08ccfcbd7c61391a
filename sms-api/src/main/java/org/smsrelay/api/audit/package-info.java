/** Who changed what. */
@NullMarked
package org.smsrelay.api.audit;

import org.jspecify.annotations.NullMarked;
