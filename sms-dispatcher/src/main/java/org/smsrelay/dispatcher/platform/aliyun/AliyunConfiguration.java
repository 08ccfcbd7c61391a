package org.smsrelay.dispatcher.platform.aliyun;

import java.time.Clock;
import org.smsrelay.common.message.Mode;
import org.smsrelay.dispatcher.platform.HasSetting;
import org.smsrelay.dispatcher.platform.Platform;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@Conditional(AliyunConfiguration.HasAccessKey.class)
@EnableConfigurationProperties(AliyunSettings.class)
class AliyunConfiguration {
    @Bean
    Platform aliyun(AliyunSettings settings, Mode mode, Clock clock) {
        settings.check(mode);
        return new AliyunPlatform(settings, mode, clock);
    }

    static final class HasAccessKey extends HasSetting {
        HasAccessKey() {
            super("sms.aliyun.access-key-id");
        }
    }
}
