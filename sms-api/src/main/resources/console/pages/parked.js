import { get, post } from '../api.js';
import { count } from '../format.js';
import { t } from '../language.js';
import { ask, button, card, dangerous, h, heading, note, table, toast } from '../ui.js';

const title = t('搁置消息', 'Parked');

async function act(verb, which) {
  const done = count((await post(`/v1/parked/${verb}`, which)).count);
  toast(verb === 'replay' ? t(`已重新处理 ${done} 条。`, `Replayed ${done}.`) : t(`已丢弃 ${done} 条。`, `Discarded ${done}.`));
}

const actions = (which, replay, discard) => [
  button(replay, () => ask(replay, h('p', t('请先排除原因，否则消息会再次被搁置。', 'Mend the cause first, or it is parked again.')),
    replay, () => act('replay', which)), 'quiet'),
  dangerous(discard, t('丢弃后无法恢复。', 'What is discarded cannot be brought back.'), () => act('discard', which)),
];

async function render() {
  const { total, messages } = await get('/v1/parked');
  return [
    heading(title, t('系统无法处理的消息留在这里，不会丢失。', 'What the service could not handle is kept here, not lost.'),
      total > 0 && actions({ all: true }, t('全部重新处理', 'Replay all'), t('全部丢弃', 'Discard all'))),
    card(null, table([
      [t('原因', 'Reason'), ({ reason, body }) => [h('div', reason), h('code', body)]],
      [t('来源', 'From'), ({ sender, queue }) => [h('span.tight', sender), note(h('span.tight', queue))]],
      ['', ({ id }) => h('div.actions', actions({ ids: [id] }, t('重新处理', 'Replay'), t('丢弃', 'Discard')))],
    ], messages, t('没有搁置的消息。', 'Nothing is parked.')),
    total > messages.length && note(t(`共 ${count(total)} 条，这里显示前 ${messages.length} 条。`, `The first ${messages.length} of ${count(total)}.`))),
  ];
}

export default { name: 'parked', title, icon: 'M3 5h18v4H3zM5 9v11h14V9M10 13h4', render };
