/** Recipients' numbers: reading them, masking them, and how many codes each may get. */
@NullMarked
package org.smsrelay.common.numbers;

import org.jspecify.annotations.NullMarked;
