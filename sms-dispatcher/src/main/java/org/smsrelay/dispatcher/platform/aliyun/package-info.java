/** Aliyun's SMS platform, through its own SDK. It is a channel only when an access key is set. */
@NullMarked
package org.smsrelay.dispatcher.platform.aliyun;

import org.jspecify.annotations.NullMarked;
