import { get, path, post } from '../api.js';
import { explain, time, tone } from '../format.js';
import { t, word } from '../language.js';
import { ask, button, card, every, facts, field, fill, h, heading, note, problem, select } from '../ui.js';

const title = t('短信详情', 'Message');

const link = id => h('a.mono', { href: path`#/message?id=${id}` }, id);

const cancel = ({ id }) => ask(t('取消发送', 'Cancel the message'), h('p', t('这条短信将不会发出。', 'It will never be sent.')),
  t('取消发送', 'Cancel the message'), () => post(path`/v1/messages/${id}/cancel`), 'danger');

const resolve = ({ id }) => ask(t('确认结果', 'Resolve'), field(
  t('对方收到了吗？', 'Did it arrive?'),
  select('status', [['delivered', t('收到了', 'Yes, it arrived')], ['failed', t('没有收到', 'No, it did not')]]),
  t('请先问收件人，或查看平台的发送记录。', "Ask the recipient first, or look in the platform's own records."),
), t('确认', 'Confirm'), values => post(path`/v1/messages/${id}/resolve`, values));

async function resend({ id }) {
  const { channels } = await get('/v1/status');
  const options = [['', t('自动选择', 'Automatic')], ...channels.map(({ name }) => [name, word('channel', name)])];
  ask(t('重发', 'Resend'), field(t('通道', 'Channel'), select('channel', options)), t('重发', 'Resend'), async ({ channel }) => {
    const again = await post(path`/v1/messages/${id}/resend`, { channel: channel || undefined });
    location.hash = path`#/message?id=${again.id}`;
  });
}

const step = event => h(`li.${event.resentAs ? 'busy' : tone(event.status)}`,
  h('div', h('strong', event.resentAs ? t('已重发', 'Resent') : word('status', event.status)),
    event.channel && h('span.chip', word('channel', event.channel)), h('time', time(event.at))),
  note(explain(event), ' ', event.code && h('code', event.code), event.resentAs && link(event.resentAs)));

const view = message => [
  heading(message.to ?? title, null,
    ['scheduled', 'queued', 'phone_pending'].includes(message.status) && button(t('取消发送', 'Cancel'), () => cancel(message)),
    message.status === 'unknown' && button(t('确认结果', 'Resolve'), () => resolve(message), 'primary'),
    tone(message.status) === 'bad' && button(t('重发', 'Resend'), () => resend(message), 'primary')),
  h(`section.banner.${tone(message.status)}`, h('div', h('h2', word('status', message.status)), h('p', explain(message)))),
  h('div.columns',
    card(t('经过', 'What happened'), h('ol.timeline', message.events.map(step))),
    card(t('内容', 'Details'), message.text && h('div.preview', h('div.bubble', message.text)), facts([
      [t('模板', 'Template'), message.template],
      [t('类型', 'Kind'), word('kind', message.kind)],
      [t('计费条数', 'Segments'), message.segments],
      [t('发送方', 'Sender'), message.sender],
      [t('标签', 'Reference'), message.reference],
      [t('发送时间', 'Due'), time(message.sendAt)],
      [t('有效期至', 'Expires'), time(message.expiresAt)],
      [t('重发自', 'Resend of'), message.resendOf && link(message.resendOf)],
      ['ID', h('span.mono', message.id)],
    ]))),
];

async function render({ id }) {
  const page = h('div.stack');
  let shown;
  async function update() {
    const message = await get(path`/v1/messages/${id}`);
    if (shown !== (shown = JSON.stringify(message))) fill(page, view(message));
  }
  await update();
  every(1500, page, () => update().catch(error => {
    shown = null;
    fill(page, problem(error));
  }));
  return page;
}

export default { name: 'message', title, under: 'messages', render };
