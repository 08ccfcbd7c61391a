/** Templates: one text that serves every platform and the phone. */
@NullMarked
package org.smsrelay.api.templates;

import org.jspecify.annotations.NullMarked;
