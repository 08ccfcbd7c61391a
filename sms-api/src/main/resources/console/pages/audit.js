import { get, path } from '../api.js';
import { time } from '../format.js';
import { t, word } from '../language.js';
import { card, h, heading, pagedTable } from '../ui.js';

const title = t('操作日志', 'Audit trail');

const COLUMNS = [
  [t('操作', 'What'), ({ action }) => h('strong.tight', word('action', action))],
  [t('操作人', 'Who'), ({ who }) => h('span.tight', who)],
  [t('对象', 'On'), ({ action, target }) =>
    (action.includes('/messages/{id}') ? h('a.mono', { href: path`#/message?id=${target}` }, target) : target)],
  [t('详情', 'Details'), ({ detail }) => Object.entries(detail).map(([name, value]) =>
    [h('code', `${name}: ${value}`), ' '])],
  [t('时间', 'When'), ({ at }) => h('time', time(at))],
];

async function render() {
  return [
    heading(title, t('谁在什么时候改了什么。', 'Who changed what, and when.')),
    card(null, await pagedTable(COLUMNS, async cursor => {
      const { entries, next } = await get('/v1/audit', { cursor });
      return [entries, next];
    }, t('还没有操作记录。', 'Nothing has been changed yet.'))),
  ];
}

export default { name: 'audit', title, icon: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0zM12 7v5l3 2', render };
