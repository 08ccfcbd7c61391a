/** Questions for the platforms, which only a dispatcher can put to them. */
@NullMarked
package org.smsrelay.common.inquiry;

import org.jspecify.annotations.NullMarked;
