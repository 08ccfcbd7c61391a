/** Rehearsing fallback at no cost. */
@NullMarked
package org.smsrelay.api.drill;

import org.jspecify.annotations.NullMarked;
