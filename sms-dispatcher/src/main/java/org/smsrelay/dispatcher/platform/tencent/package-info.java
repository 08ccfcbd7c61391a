/** Tencent Cloud's SMS platform, through its own SDK. It is a channel only when a secret id is set. */
@NullMarked
package org.smsrelay.dispatcher.platform.tencent;

import org.jspecify.annotations.NullMarked;
