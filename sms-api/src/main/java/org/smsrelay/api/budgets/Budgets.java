package org.smsrelay.api.budgets;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.Amounts;
import org.smsrelay.api.usage.BudgetKey;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.BudgetShare;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.teams.Team;
import org.smsrelay.common.teams.Teams;
import org.springframework.stereotype.Component;

/** Holds a team's notices and marketing against its budget. Codes are charged to it, and never refused. */
@Component
public final class Budgets {
    private final BudgetAccounts accounts;
    private final Estimates estimates;
    private final Teams teams;
    private final RelaySettings settings;

    /** What one request has taken. */
    public interface Reservation {
        Reservation NONE = () -> {};

        /** For a request that is not accepted after all. */
        void giveBack();
    }

    /**
     * What a preview shows.
     *
     * @param budgetLeft absent if no budget applies
     */
    public record Quote(
            String amount,
            String currency,
            long unpricedSegments,
            @Nullable String budgetLeft,
            boolean fitsBudget) {}

    Budgets(BudgetAccounts accounts, Estimates estimates, Teams teams, RelaySettings settings) {
        this.accounts = accounts;
        this.estimates = estimates;
        this.teams = teams;
        this.settings = settings;
    }

    /** The budget that such messages take from, if any: that of the month in which they are due. */
    public @Nullable String budgetFor(@Nullable String team, Kind kind, Instant sendAt) {
        return team == null
                        || kind == Kind.OTP
                        || teams.named(team).flatMap(Team::budget).isEmpty()
                ? null
                : keyOf(team, sendAt).toString();
    }

    public BudgetKey keyOf(String team, Instant time) {
        return new BudgetKey(settings.mode(), YearMonth.from(time.atZone(settings.timeZone())), team);
    }

    /** The same messages, each with its share of that budget. Nothing is taken yet. */
    public List<Message> withShares(List<Message> messages, @Nullable String budget) {
        return budget == null
                ? messages
                : messages.stream()
                        .map(message -> message.reserving(new BudgetShare(
                                budget, estimates.of(message).amount().toPlainString())))
                        .toList();
    }

    /**
     * Takes all the messages' shares, or refuses with 429.
     *
     * @param ticket the same for all copies of an idempotent request, which then reserve once between them
     */
    public Reservation reserve(List<Message> messages, @Nullable String ticket) {
        List<BudgetShare> shares = messages.stream()
                .flatMap(message -> Stream.ofNullable(message.origin().reserved()))
                .toList();
        return shares.isEmpty()
                ? Reservation.NONE
                : reserve(
                        shares.getFirst().budget(),
                        shares.stream()
                                .map(share -> new BigDecimal(share.amount()))
                                .reduce(BigDecimal.ZERO, BigDecimal::add),
                        shares.size(),
                        ticket);
    }

    public Reservation reserve(@Nullable String budget, BigDecimal amount, int messages, @Nullable String ticket) {
        if (budget == null) {
            return Reservation.NONE;
        }
        var key = BudgetKey.parse(budget);
        BudgetAccounts.Answer answer = accounts.apply(new BudgetAccounts.Request(key, amount, messages, ticket));
        if (!answer.granted()) {
            throw ErrorCode.BUDGET_SPENT.refusal(
                    Refusal.quote(key.team()),
                    key.month(),
                    Amounts.write(answer.before().left().orElseThrow()),
                    Amounts.write(amount),
                    settings.currency());
        }
        return () -> release(key, amount, ticket);
    }

    private void release(BudgetKey key, BigDecimal amount, @Nullable String ticket) {
        accounts.apply(new BudgetAccounts.Request(key, amount, 0, ticket));
    }

    /** The share that a message needs to go at another time. Nothing is taken yet. */
    public @Nullable BudgetShare shareAt(Message message, @Nullable String team, Instant sendAt) {
        BudgetShare held = message.origin().reserved();
        String budget = budgetFor(team, message.content().kind(), sendAt);
        return held != null && held.budget().equals(budget)
                ? held
                : withShares(List.of(message.reserving(null)), budget)
                        .getFirst()
                        .origin()
                        .reserved();
    }

    /** Takes one message's share, or refuses with 429. */
    public void take(@Nullable BudgetShare share) {
        if (share != null) {
            reserve(share.budget(), new BigDecimal(share.amount()), 1, null);
        }
    }

    /** For a share that its message no longer holds, and so will never settle. */
    public void giveBack(@Nullable BudgetShare share) {
        if (share != null) {
            release(BudgetKey.parse(share.budget()), new BigDecimal(share.amount()), null);
        }
    }

    public Quote quote(Estimate estimate, @Nullable String budget) {
        Optional<BudgetStanding> standing =
                Optional.ofNullable(budget).map(BudgetKey::parse).map(accounts::standing);
        return new Quote(
                Amounts.write(estimate.amount()),
                settings.currency().getCurrencyCode(),
                estimate.unpricedSegments(),
                standing.flatMap(BudgetStanding::left).map(Amounts::write).orElse(null),
                standing.map(known -> known.fits(estimate.amount())).orElse(true));
    }

    public Quote quote(List<Message> messages) {
        BudgetShare share = messages.getFirst().origin().reserved();
        return quote(estimates.of(messages), share == null ? null : share.budget());
    }
}
