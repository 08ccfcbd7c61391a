/** The four screens, built from framework views. Everything here runs on the main thread unless it says otherwise. */
@NullMarked
package org.smsrelay.phone.screens;

import org.jspecify.annotations.NullMarked;
