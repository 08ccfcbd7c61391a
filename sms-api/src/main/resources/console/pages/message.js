import { get, isClerk, path, post } from '../api.js';
import { explain, localTime, money, time, tone, zone } from '../format.js';
import { ask, button, choose, field, input, select } from '../forms.js';
import { t, word } from '../language.js';
import { live } from '../live.js';
import { card, facts, h, heading, note, vendorCode } from '../ui.js';

const title = t('短信详情', 'Message');

const link = (id, label) => h('a', { href: path`#/message?id=${id}` }, label);

const cancel = ({ id }) => ask(t('取消发送', 'Cancel the message'), h('p', t('这条短信将不会发出。', 'It will never be sent.')),
  t('取消发送', 'Cancel the message'), () => post(path`/v1/messages/${id}/cancel`), 'danger');

const reschedule = ({ id, to, text, sendAt }) => ask(t(`改期：${to}`, `Move the message for ${to}`), [
  h('div.preview', h('div.bubble', text)),
  field(t('新的发送时间', 'New time'), input('sendAt', { type: 'datetime-local', value: localTime(sendAt), required: true }), zone()),
  note(t('短信内容不变，只在新的时间发送一次。', 'Its text stays as it is. It goes once, at the new time.')),
], t('改期', 'Move'), values => post(path`/v1/messages/${id}/reschedule`, values));

const isWaiting = ({ status }) => ['scheduled', 'queued', 'phone_pending'].includes(status);

const VERDICTS = {
  delivered: { choice: t('收到了', 'Yes, it arrived'), verb: t('确认为已送达', 'Resolve as delivered'),
    effect: t('确认后不能更改，也不能再重发。', 'This cannot be undone, and it can then not be resent.') },
  failed: { choice: t('没有收到', 'No, it did not'), verb: t('确认为失败', 'Resolve as failed'),
    effect: t('确认后不能更改。短信不会自动重发，之后可以手动重发。', 'This cannot be undone. It is not sent again unless you then resend it.') },
};

const resolve = ({ id, to }) => ask(t('确认结果', 'Resolve'), field(
  t('对方收到了吗？', 'Did it arrive?'),
  choose('status', Object.entries(VERDICTS).map(([status, { choice }]) => [status, choice])),
  t('请先问收件人，或查看平台的发送记录。', "Ask the recipient first, or look in the platform's own records."),
), t('下一步', 'Next'), ({ status }) => ask(`${to}${t('：', ': ')}${VERDICTS[status].choice}`, h('p', VERDICTS[status].effect),
  VERDICTS[status].verb, () => post(path`/v1/messages/${id}/resolve`, { status }), 'danger'));

async function resend({ id, to, text }) {
  const { platforms } = await get('/v1/templates');
  const options = [['', t('与上次相同', 'As before')], ...[...Object.keys(platforms), 'phone'].map(name => [name, word('channel', name)])];
  ask(t(`重发给 ${to}`, `Resend to ${to}`), [h('div.preview', h('div.bubble', text)), field(t('通道', 'Channel'), select('channel', options))],
    t('重发', 'Resend'), async ({ channel }) => {
      const again = await post(path`/v1/messages/${id}/resend`, { channel: channel || undefined });
      location.hash = path`#/message?id=${again.id}`;
    });
}

/** Only the last step still waits for anything. */
const step = (event, place, events) => h(`li.${event.resentAs ? 'busy' : tone(event.status)}`,
  h('div', h('strong', event.resentAs ? t('已重发', 'Resent') : event.movedTo ? t(`改到 ${time(event.movedTo)}`, `Moved to ${time(event.movedTo)}`) : word('status', event.status)),
    event.channel && h('span.chip', word('channel', event.channel)), h('time', time(event.at))),
  note(explain(place === events.length - 1 ? event : { reason: event.reason }), ' ', event.reason && vendorCode(event.code), event.resentAs && link(event.resentAs, t('查看 →', 'See it →'))));

const charge = ({ channel, segments, perSegment, cost, undelivered }) => h('div',
  `${word('channel', channel)}${t('：', ': ')}${cost ? `${segments} × ${money(perSegment)} = ${money(cost)}` : t('没有单价', 'no price')}`,
  undelivered && t('（已计费，未送达）', ' (charged, not delivered)'));

const paid = ({ charges }) => charges.filter(({ channel }) => channel !== 'phone');

const view = message => [
  heading(message.to ?? title, message.erased && t('号码和内容已删除。', 'Its number and its text have been erased.'),
    isWaiting(message) && message.to && message.kind !== 'otp' && button(t('改期', 'Move'), () => reschedule(message)),
    isWaiting(message) && button(t('取消发送', 'Cancel'), () => cancel(message)),
    !isClerk() && message.status === 'unknown' && button(t('确认结果', 'Resolve'), () => resolve(message), 'primary'),
    !isClerk() && tone(message.status) === 'bad' && !message.resentAs && !message.erased && button(t('重发', 'Resend'), () => resend(message), 'primary')),
  h(`section.banner.${message.resentAs ? 'idle' : tone(message.status)}`, h('div',
    h('h2', word('status', message.status), message.resentAs && t('，已重发', ', and resent')),
    h('p', explain(message), ' ', message.resentAs && link(message.resentAs, t('查看重发的结果 →', 'See how the resend went →'))))),
  h('div.columns',
    card(t('经过', 'What happened'), h('ol.timeline', message.events.map(step))),
    card(t('内容', 'Details'), message.text && h('div.preview', h('div.bubble', message.text)), facts([
      [t('模板', 'Template'), message.template],
      [t('类型', 'Kind'), word('kind', message.kind)],
      [t('计费条数', 'Segments'), message.segments],
      [t('费用', 'Cost'), paid(message).length > 0 && paid(message).map(charge)],
      [t('平台流水号', "Vendor's id"), message.vendorIds.length > 0 && message.vendorIds.map(id => h('div.mono', id))],
      [t('发送方', 'Sender'), message.sender],
      [t('审批', 'Approval'), message.approval && h('a', { href: path`#/approval?id=${message.approval.id}` }, word('approval', message.approval.state))],
      [t('标签', 'Reference'), message.reference],
      [t('发送时间', 'Due'), time(message.sendAt)],
      [t('过期时间', 'Expires'), time(message.expiresAt)],
      [t('重发自', 'Resend of'), message.resendOf && link(message.resendOf, t('原来的短信', 'The earlier message'))],
      [t('编号', 'Id'), h('span.mono', message.id)],
    ]))),
];

const render = ({ id }) => live(1500, () => get(path`/v1/messages/${id}`), view);

export default { name: 'message', title, under: 'messages', roles: ['clerk', 'operator', 'admin'], forTeams: true, render };
