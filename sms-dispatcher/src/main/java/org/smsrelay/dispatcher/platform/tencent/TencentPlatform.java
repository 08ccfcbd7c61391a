package org.smsrelay.dispatcher.platform.tencent;

import com.tencentcloudapi.sms.v20210111.models.SendSmsRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.smsrelay.common.inquiry.PlatformRecord;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.message.Mode;
import org.smsrelay.dispatcher.platform.CodeTable;
import org.smsrelay.dispatcher.platform.Lookup;
import org.smsrelay.dispatcher.platform.Meaning;
import org.smsrelay.dispatcher.platform.NotAnswered;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.PushFormat;
import org.smsrelay.dispatcher.platform.Reply;
import org.smsrelay.dispatcher.platform.Submission;

/** Sends by {@code SendSms}, one recipient a call. */
final class TencentPlatform implements Platform {
    static final String NAME = "tencent";

    private final String appId;
    private final Mode mode;
    private final TencentClient client;
    private final CodeTable codes;
    private final TencentReceipts receipts;

    TencentPlatform(TencentSettings settings, Mode mode, QueryPace pace, Clock clock) {
        this.mode = mode;
        appId = settings.sdkAppId();
        client = new TencentClient(settings);
        codes = TencentCodes.table(settings.codes());
        receipts = new TencentReceipts(client, appId, codes, pace, clock);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration timeout() {
        return client.longestCall();
    }

    @Override
    public Outcome send(Submission submission) {
        var request = new SendSmsRequest();
        request.setSmsSdkAppId(appId);
        request.setPhoneNumberSet(new String[] {submission.to()});
        request.setSignName(submission.signature());
        request.setTemplateId(submission.template().id());
        request.setTemplateParamSet(submission.template().params().stream()
                .map(submission.params()::get)
                .toArray(String[]::new));
        request.setSessionContext(submission.outId());
        return client.ask("SendSms", request).outcome(this::outcomeOf);
    }

    @Override
    public Optional<Receipt> query(Lookup lookup) {
        return receipts.find(lookup);
    }

    @Override
    public List<PlatformRecord> records(String to, Instant since, Instant until) {
        return receipts.list(to, since, until);
    }

    @Override
    public boolean isAnswering() {
        return receipts.probe().filter(codes::isClear).isPresent();
    }

    @Override
    public boolean proveCredentials() {
        receipts.probe().orElseThrow(() -> new NotAnswered("BUSY")).bodyIfOk();
        return true;
    }

    @Override
    public boolean isSimulated() {
        return mode == Mode.SANDBOX;
    }

    @Override
    public Optional<PushFormat> pushFormat() {
        return Optional.of(new TencentPush(codes));
    }

    /** A call that succeeds as a whole still has a verdict for each number. */
    private Outcome outcomeOf(Reply.Answered answer) {
        var verdict = answer.body().at("/SendStatusSet/0");
        var code = answer.isOk() ? CodeTable.safe(verdict.path("Code").stringValue("")) : answer.code();
        var serialNo = verdict.path("SerialNo").stringValue("");
        return code.equalsIgnoreCase("Ok") && !serialNo.isEmpty()
                ? new Outcome.Accepted(serialNo)
                : codes.meaningOf(code).orElse(Meaning.UNKNOWN).outcome(code);
    }
}
