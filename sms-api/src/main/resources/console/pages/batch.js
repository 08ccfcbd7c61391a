import { get, path, post } from '../api.js';
import { count, time } from '../format.js';
import { t } from '../language.js';
import { badge, card, dangerous, every, facts, fill, h, heading, problem } from '../ui.js';
import { quiet, totals } from './batches.js';

const title = t('批次', 'Batch');

const progress = ({ total, pending, counts, quietUntil, expiresAt }) => [
  quiet({ quietUntil, expiresAt }),
  h('progress', { max: total, value: total - pending, ariaLabel: t('进度', 'Progress') }),
  facts(Object.entries(counts).map(([status, messages]) => [badge('status', status), count(messages)])),
];

async function render({ id }) {
  const route = path`/v1/batches/${id}`;
  const batch = await get(route);
  const live = h('div', progress(batch));
  every(2000, live, async () => fill(live, await get(route).then(progress, problem)));
  return [
    heading(batch.fileName || title, id,
      h('a.button', { href: path`#/messages?reference=${id}` }, t('查看短信', 'Its messages')),
      h('a.button', { href: `${route}/result`, download: '' }, t('下载结果', 'Download the result')),
      batch.pending > 0 && !batch.cancelledAt && dangerous(t('取消剩余短信', 'Cancel the rest'),
        t('已交给通道的短信无法撤回。', 'What a channel has already cannot be called back.'), () => post(`${route}/cancel`))),
    h('div.columns',
      card(t('进度', 'Progress'), live),
      card(t('详情', 'Details'), facts([
        [t('模板', 'Template'), batch.template],
        [t('发送方', 'Sender'), batch.sender],
        ...totals(batch),
        [t('取消时间', 'Cancelled at'), batch.cancelledAt && time(batch.cancelledAt)],
      ]))),
  ];
}

export default { name: 'batch', title, under: 'batches', render };
