/** Answers Aliyun's SMS API at {@code /}, for applications that change only their endpoint and key. */
@NullMarked
package org.smsrelay.api.aliyun;

import org.jspecify.annotations.NullMarked;
