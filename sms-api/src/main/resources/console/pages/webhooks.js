import { get, isAdmin, path, post, remove } from '../api.js';
import { count, time } from '../format.js';
import { t } from '../language.js';
import { ask, badge, button, card, dangerous, field, h, heading, input, pagedTable, refresh, secret, shownOnce, table, tell, toast } from '../ui.js';

const title = t('回调', 'Webhooks');

const add = () => ask(t('添加回调', 'Add a webhook'), field('URL', input('url', { type: 'url', required: true })), t('添加', 'Add'), async values => {
  const made = await post('/v1/webhooks', values);
  tell(t('回调已添加', 'Webhook added'), secret(t('签名密钥', 'Signing secret'), made.secret), shownOnce());
});

async function replayAll(id) {
  const { replayed, more } = await post(path`/v1/webhooks/${id}/replay`);
  toast([t(`正在重新推送 ${count(replayed)} 条。`, `Replaying ${count(replayed)}. `), more && t('还有更多，请再做一次。', 'There are more: do it again.')]);
  refresh();
}

const DELIVERIES = [
  [t('接收方', 'Receiver'), ({ origin }) => origin],
  [t('状态', 'Status'), ({ status }) => badge('delivery', status)],
  [t('错误', 'Error'), ({ error }) => error],
  [t('尝试次数', 'Calls'), ({ calls }) => calls],
  [t('放弃时间', 'Given up'), ({ failedAt }) => h('time', time(failedAt))],
  ['', ({ id, status }) => status === 'failed' && h('div.actions',
    button(t('重新推送', 'Replay'), () => post(path`/v1/webhooks/deliveries/${id}/replay`).then(refresh), 'quiet'))],
];

async function render() {
  const { webhooks } = await get('/v1/webhooks');
  return [
    heading(title, t('每次状态变化都会推送到这些地址。', 'Every change of status is posted to these addresses.'),
      isAdmin() && button(t('添加回调', 'Add a webhook'), add, 'primary')),
    card(null, table([
      ['URL', ({ url }) => h('strong', url)],
      [t('添加时间', 'Added'), ({ createdAt }) => h('time', time(createdAt))],
      ['', ({ id, url }) => h('div.actions',
        button(t('重推失败的', 'Replay its failures'), () => replayAll(id), 'quiet'),
        isAdmin() && dangerous(t('删除', 'Delete'), t(`不再推送到 ${url}，其失败记录也会删除。`, `${url} gets no more calls, and its failed deliveries are dropped.`),
          () => remove(path`/v1/webhooks/${id}`)))],
    ], webhooks, t('还没有回调。', 'No webhooks yet.'))),
    card(t('推送失败的记录', 'Failed deliveries'), await pagedTable(DELIVERIES, async cursor => {
      const { deliveries, next } = await get('/v1/webhooks/deliveries', { cursor });
      return [deliveries, next];
    }, t('没有推送失败的记录。', 'No delivery has failed.'))),
  ];
}

export default { name: 'webhooks', title, icon: 'M13 3L5 14h6l-1 7 9-11h-7z', render };
