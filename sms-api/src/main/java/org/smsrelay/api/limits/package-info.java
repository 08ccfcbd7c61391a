/** Each sender's rate and daily limit, shared by all copies of the API. */
@NullMarked
package org.smsrelay.api.limits;

import org.jspecify.annotations.NullMarked;
