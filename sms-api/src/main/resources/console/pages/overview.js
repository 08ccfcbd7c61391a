import { call, get, post, session } from '../api.js';
import { chart, OUTCOMES, sum } from '../chart.js';
import { count, time, tone } from '../format.js';
import { language, t, word } from '../language.js';
import { ask, badge, button, card, every, field, fill, h, heading, icon, input, note, problem, refresh } from '../ui.js';
import { phoneHealth, phoneState } from './phones.js';

const title = t('总览', 'Overview');

const SWITCHES = {
  platform: {
    label: t('通过平台发送', 'Send through platforms'),
    on: t('短信优先交给短信平台。', 'Messages go to a platform first.'),
    off: t('不调用任何平台。手机能发的由手机发，其余等待。', 'No platform is called. A phone sends what it may, and the rest waits.'),
  },
  fallback: {
    label: t('失败时用手机补发', 'Fall back to a phone'),
    on: t('平台确定失败的短信改由手机发送。', 'What definitely failed on the platforms goes by phone.'),
    off: t('所有平台都失败的短信直接记为失败。', 'What fails on every platform stays failed.'),
  },
};

const REMEDIES = {
  review: '#/messages?status=unknown',
  breaker_delivery: '#/messages?status=failed',
  parked: '#/parked',
  phone_offline: '#/phones',
  phone_paused: '#/phones',
};

const banner = (style, headline, ...rest) => h(`section.banner.${style}`,
  icon(style === 'good' ? 'M5 12.5l4.5 4.5L19 7.5' : 'M12 6v8M12 18v.1'), h('div', h('h2', headline), rest));

/** Alerts come a little after the trouble, so the channels have a say too. */
function verdict({ mode, channels, dispatchers, switches }, open) {
  // A dry run has its own notice above every page.
  const alerts = open.filter(({ type }) => type !== 'dry_run');
  if (alerts.length > 0) {
    return alerts.map(alert => banner('warn', alert.title[language], h('p', alert.advice[language]),
      note(t('开始于 ', 'Since '), time(alert.since), ' ',
        alert.type in REMEDIES && h('a', { href: REMEDIES[alert.type] }, t('去处理 →', 'Deal with it →')))));
  }
  if (dispatchers === 0) {
    return banner('bad', t('发送服务没有运行', 'No dispatcher is running'),
      h('p', t('短信会保留，但不会发出。请在服务器上运行 ./sms up。', 'Messages are kept but not sent. Run ./sms up on the server.')));
  }
  if (!switches.platform) return banner('warn', t('平台发送已关闭', 'Platforms are switched off'), h('p', SWITCHES.platform.off));
  if (channels.every(({ state }) => state !== 'up') || channels.some(({ state }) => ['bad', 'warn'].includes(tone(state)))) {
    return banner('warn', t('有通道不能发送', 'A channel cannot send'), h('p', t('请看下方的通道状态。', 'See the channels below.')));
  }
  return mode !== 'dry_run' && banner('good', t('一切正常', 'All is well'), h('p', t('没有需要处理的问题。', 'Nothing needs your attention.')));
}

const tiles = today => ['good', 'busy', 'warn', 'bad'].map(style => h('div.card.tile',
  h('span', h(`i.${style}`), t(`今日${OUTCOMES[style]}`, `${OUTCOMES[style]} today`)),
  h('strong', count(sum(Object.entries(today).filter(([status]) => tone(status) === style).map(([, n]) => n))))));

const line = (label, detail, end) => h('div.line', h('div', h('strong', label), detail), end);

const channelLine = ({ name, state, breakers }) => line(word('channel', name), breakers.map(breaker => note(
  `${word('breaker', breaker.part)} ${breaker.part === 'platform' ? word('destination', breaker.subject) : breaker.subject} · ${word('reason', breaker.reason)} `, h('code', breaker.code), ' ',
  t('下次试探：', 'Next probe: '), time(breaker.probeAt))), badge('health', state));

function switchLine(name, on) {
  const { label, ...effect } = SWITCHES[name];
  const verb = on ? t('确认关闭', 'Switch off') : t('确认开启', 'Switch on');
  const flip = () => ask(label, h('p', on ? effect.off : effect.on), verb, () => call('PATCH', '/v1/switches', { [name]: !on }));
  return line(label, note(on ? effect.on : effect.off),
    h('button.switch', { role: 'switch', ariaChecked: String(on), ariaLabel: label, onclick: flip }));
}

const drill = () => ask(t('演练', 'Drill'), [
  h('p', t('模拟平台失败，并由手机发出一条测试短信。请先让手机熄屏，演练期间不要碰它。', 'Pretends that the platforms fail, and sends one test message from a phone. Turn its screen off first, and leave it untouched.')),
  field(t('手机号', 'Number'), input('to', { type: 'tel', required: true })),
], t('开始演练', 'Run the drill'), async values => {
  location.hash = `#/message?id=${(await post('/v1/drills', values)).id}`;
});

const details = ({ channels, switches, phones, queues }) => [
  h('div.columns',
    card(t('通道', 'Channels'), channels.map(channelLine)),
    card(t('开关', 'Switches'), Object.keys(SWITCHES).map(name => switchLine(name, switches[name]))),
    card([t('手机', 'Phones'), h('a', { href: '#/phones' }, t('管理', 'Manage'))],
      phones.map(phone => line(phone.name, note(phoneHealth(phone)), phoneState(phone))),
      phones.length === 0 && note(t('还没有配对手机，平台故障时无法补发。', 'No phone is paired, so nothing can stand in for a platform.')))),
  card([t('队列', 'Queues'), session.rabbitmqUiUrl && h('a', { href: session.rabbitmqUiUrl, target: '_blank' }, 'RabbitMQ ↗')],
    h('div.queues', Object.entries(queues).map(([name, depth]) =>
      h(depth > 0 ? 'div.filled' : 'div', { title: name }, h('strong', count(depth)), word('queue', name))))),
];

async function render() {
  const [top, bottom] = [h('div.stack'), h('div.stack')];
  const [volume, updateChart] = chart();
  let shown;
  async function update() {
    try {
      const [status, { alerts }] = await Promise.all([get('/v1/status'), get('/v1/alerts')]);
      if (top.isConnected && status.mode !== session.mode) return refresh();
      if (shown === (shown = JSON.stringify([status, alerts]))) return;
      fill(top, verdict(status, alerts), h('div.tiles', tiles(status.today)), status.listsBehindSeconds >= 5 && note(t(
        `列表和统计落后 ${status.listsBehindSeconds} 秒，发送不受影响。`, `Lists and counts are ${status.listsBehindSeconds} s behind. Sending goes on.`)));
      fill(bottom, details(status));
    } catch (error) {
      shown = null;
      fill(top, problem(error));
      fill(bottom);
    }
  }
  await Promise.all([update(), updateChart()]);
  every(5000, top, update);
  every(15000, top, updateChart);
  return [heading(title, null, button(t('演练', 'Drill'), drill)), top, volume, bottom];
}

export default { name: 'overview', title, icon: 'M4 4h6v8H4zM14 4h6v4h-6zM14 12h6v8h-6zM4 16h6v4H4z', render };
