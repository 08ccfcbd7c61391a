import { session } from './api.js';
import { language, t, word } from './language.js';

const locale = t('zh-CN', 'en-GB');

export const count = number => number.toLocaleString(language);

/** In the service's time zone, as are the filters and the day's counts. */
export const clock = (at, parts) => new Date(at).toLocaleString(locale, { timeZone: session.timeZone, ...parts });

export const time = at =>
  at ? clock(at, { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit' }) : '—';

export const masked = number => number?.replace(/^\+86/, '').replace(/.{4}(?=.{4}$)/, '****') ?? '…';

/** Why a message or a step is as it is. */
export const explain = ({ reason, waitingFor }) =>
  [word('reason', reason), word('waitingFor', waitingFor)].join(t('', ' ')).trim();

export const tone = code => ({
  delivered: 'good', sent: 'good', up: 'good',
  failed: 'bad', expired: 'bad', down: 'bad', offline: 'bad', no_dispatcher: 'bad',
  unknown: 'warn', degraded: 'warn', paused: 'warn',
  cancelled: 'idle', dry_run: 'idle', off: 'idle', not_paired: 'idle',
})[code] ?? 'busy';
