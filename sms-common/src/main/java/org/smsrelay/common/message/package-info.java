/** What is sent: a message, its id and its text. No framework. */
@NullMarked
package org.smsrelay.common.message;

import org.jspecify.annotations.NullMarked;
