/** Jobs that change a message without calling a platform. */
@NullMarked
package org.smsrelay.dispatcher.commands;

import org.jspecify.annotations.NullMarked;
