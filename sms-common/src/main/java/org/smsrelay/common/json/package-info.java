/** JSON in and out: one spelling everywhere, and strict reading with errors that name the field. */
@NullMarked
package org.smsrelay.common.json;

import org.jspecify.annotations.NullMarked;
