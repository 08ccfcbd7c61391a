/** Finds what needs a person, and tells the operator once. It lives in the API, which can speak when no dispatcher runs. */
@NullMarked
package org.smsrelay.api.alerts;

import org.jspecify.annotations.NullMarked;
