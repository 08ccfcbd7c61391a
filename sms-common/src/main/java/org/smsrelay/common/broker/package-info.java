/** RabbitMQ: the exchanges and queues, what travels on them, and publishing and consuming without loss. */
@NullMarked
package org.smsrelay.common.broker;

import org.jspecify.annotations.NullMarked;
