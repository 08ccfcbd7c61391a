import { filled, get, path, post, query } from '../api.js';
import { count, explain, masked, time } from '../format.js';
import { choices, t, word } from '../language.js';
import { ask, badge, button, card, field, form, h, heading, input, note, pagedTable, problem, refresh, select, tell, toast } from '../ui.js';

const title = t('短信记录', 'Messages');

const COLUMNS = [
  [t('号码', 'Number'), message => h('a.number', { href: path`#/message?id=${message.id}` }, masked(message.to))],
  [t('状态', 'Status'), message => badge('status', message.status)],
  [t('内容', 'Text'), message => [h('div.clamp', message.text), explain(message) && note(explain(message))]],
  [t('通道', 'Channel'), message => h('span.tight', word('channel', message.channel) || '—')],
  [t('受理时间', 'Accepted'), message => h('time', time(message.acceptedAt))],
];

function search(values) {
  const hash = `#/messages?${query(values)}`;
  if (location.hash === hash) refresh();
  else location.hash = hash;
}

async function resendAll(filter) {
  const label = t('批量重发', 'Resend in bulk');
  const plan = await post('/v1/messages/resend', { ...filter, preview: true });
  const summary = [
    h('p', t(`符合条件的失败或过期短信有 ${count(plan.matched)} 条，其中 ${count(plan.resendable)} 条可以重发，按 ${count(plan.segments)} 条计费。`,
      `Failed or expired messages that match: ${count(plan.matched)}. Can be resent: ${count(plan.resendable)}, in ${count(plan.segments)} segments.`)),
    Object.entries(plan.refused).map(([code, number]) => note(`${count(number)} × ${word('noResend', code)}`)),
    plan.more && h('div.notice.warn', t('符合条件的短信太多，没有数完。确认后会全部重发，条数可能多于上面的数字。',
      'Too many match to count them all. All will be resent, which may be more than the numbers above.')),
  ];
  if (plan.resendable === 0 && !plan.more) return tell(label, summary);
  const number = count(plan.resendable) + (plan.more ? '+' : '');
  let step = { until: plan.until };
  let resent = 0;
  ask(label, summary, t(`重发 ${number} 条`, `Resend ${number}`), async () => {
    do {
      step = await post('/v1/messages/resend', { ...filter, until: step.until });
      resent += step.resent;
      toast(t(`已重发 ${count(resent)} 条。`, `Resent ${count(resent)}.`));
    } while (step.more);
  });
}

async function render({ to = '', status = '', reference = '', since = '', until = '' }) {
  const filter = filled({ to, status, reference, since, until });
  const filters = form([
    field(t('手机号', 'Number'), input('to', { type: 'tel', value: to })),
    field(t('状态', 'Status'), select('status', [['', t('全部', 'Any')], ...choices('status')], status)),
    field(t('标签', 'Reference'), input('reference', { value: reference })),
    field(t('开始日期', 'From'), input('since', { type: 'date', value: since })),
    field(t('结束日期', 'Until'), input('until', { type: 'date', value: until })),
  ], t('查询', 'Search'), search);
  filters.classList.add('filters');
  const list = await pagedTable(COLUMNS, async cursor => {
    const { messages, next } = await get('/v1/messages', { ...filter, cursor });
    return [messages, next];
  }, t('没有符合条件的短信。', 'No message matches.')).catch(problem);
  return [
    heading(title, t('输入手机号，查看短信到了哪一步、为什么没有收到。', 'Look up a number to see where a message is, and why.'),
      ['', 'failed', 'expired'].includes(status) && button(t('批量重发', 'Resend in bulk'), () => resendAll(filter)),
      h('a.button', { href: `/v1/messages/export?${query(filter)}`, download: '' }, t('导出 CSV', 'Export CSV'))),
    card(null, filters),
    card(null, list),
  ];
}

export default { name: 'messages', title, icon: 'M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5', render };
