package org.smsrelay.dispatcher.platform.aliyun;

import org.smsrelay.common.message.Mode;
import org.smsrelay.dispatcher.platform.Platform;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;

@Configuration(proxyBeanMethods = false)
@Conditional(AliyunConfiguration.HasAccessKey.class)
@EnableConfigurationProperties(AliyunSettings.class)
class AliyunConfiguration {
    @Bean
    Platform aliyun(AliyunSettings settings, Mode mode) {
        settings.check(mode);
        return new AliyunPlatform(settings);
    }

    /** A blank key counts as none, since that is how a Compose file passes on a variable that is not set. */
    static final class HasAccessKey implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            var keyId = Binder.get(context.getEnvironment()).bind("sms.aliyun.access-key-id", String.class);
            return keyId.isBound() && !keyId.get().isBlank();
        }
    }
}
