import { call, get, isAdmin, path, session } from '../api.js';
import { count, masked, time } from '../format.js';
import { t, word } from '../language.js';
import { paramsOf } from '../preview.js';
import { button, card, facts, field, fill, form, h, heading, input, note, pagedTable, select, table } from '../ui.js';

const title = t('批量发送', 'Batches');

const COLUMNS = [
  [t('文件', 'File'), ({ id, fileName }) => h('a', { href: path`#/batch?id=${id}` }, fileName || id)],
  [t('模板', 'Template'), ({ template }) => template],
  [t('条数', 'Messages'), ({ total, cancelledAt }) => [count(total), cancelledAt && note(t('已取消', 'Cancelled'))]],
  [t('发送方', 'Sender'), ({ sender }) => sender],
  [t('发送时间', 'Due'), ({ sendAt }) => h('time', time(sendAt))],
];

const ROW = [t('行', 'Row'), ({ row }) => row];

export const totals = ({ total, segments, rejectedCount, repeatedCount, sendAt, expiresAt }) => [
  [t('条数', 'Messages'), count(total)],
  [t('计费条数', 'Segments'), count(segments)],
  [t('有误的行', 'Rejected rows'), count(rejectedCount)],
  [t('重复的行', 'Repeated rows'), count(repeatedCount)],
  [t('发送时间', 'Due'), time(sendAt)],
  [t('过期时间', 'Expires'), time(expiresAt)],
];

export const quiet = ({ quietUntil, expiresAt }) => quietUntil && h('div.notice.warn',
  t(`营销短信只在允许的时段内发送，要等到 ${time(quietUntil)}。`, `It is marketing, which waits until ${time(quietUntil)}.`),
  new Date(quietUntil) >= new Date(expiresAt) && t('这些短信在那之前就会过期。', ' The messages expire before that.'));

const byPhone = ({ finishAt, inTime }) => h(`div.notice.${inTime ? 'warn' : 'bad'}`,
  t(`将由手机发送，预计 ${time(finishAt)} 发完。`, `Phones would carry it, and finish at about ${time(finishAt)}. `),
  !inTime && t('在此之前，剩余的短信就会过期。', 'The rest would expire before that.'));

function previewOf(preview, send) {
  const skipped = [...preview.rejected, ...preview.repeated].slice(0, 100);
  return card(t('预览', 'Preview'), h('div.stack',
    table([ROW, [t('手机号', 'To'), ({ to }) => masked(to)], [t('内容', 'Text'), ({ text }) => text]],
      preview.samples, t('没有可以发送的行。', 'No row can be sent.')),
    skipped.length > 0 && table([ROW, [t('不发送的原因', 'Left out because'), ({ code, reason }) => [word('flaw', code), note(reason)]]], skipped),
    facts(totals(preview)),
    quiet(preview),
    preview.phones?.carry && byPhone(preview.phones),
    preview.total > 0 && h('div.actions',
      button(t(`发送 ${count(preview.total)} 条`, `Send ${count(preview.total)}`), send, 'primary'))));
}

async function uploader() {
  const { templates } = await get('/v1/templates');
  const choice = select('template', templates.map(({ name }) => [name, name]));
  const columns = h('div.pair');
  const outcome = h('div.stack');

  async function preview() {
    const fields = new FormData(editor);
    const answer = await call('POST', '/v1/batches?preview=true', fields);
    // Pressing Send again after a lost answer makes no second batch.
    const once = { 'Idempotency-Key': crypto.getRandomValues(new Uint32Array(4)).join('-') };
    fill(outcome, previewOf(answer, async () => {
      location.hash = path`#/batch?id=${(await call('POST', '/v1/batches', fields, once)).id}`;
    }));
  }

  const editor = form([
    field(t('表格文件', 'Spreadsheet'), input('file', { type: 'file', required: true, accept: '.xlsx,.csv,.tsv,.txt' }),
      t('xlsx 或 CSV，最多 20 万行、20 MB。手机号一列，每个变量一列。', 'xlsx or CSV, up to 200,000 rows and 20 MB. A column for the number, and one for each parameter.')),
    h('div.pair',
      field(t('模板', 'Template'), choice),
      field(t('定时发送（可选）', 'Send later (optional)'), input('sendAt', { type: 'datetime-local' }), session.timeZone)),
    columns,
  ], t('预览', 'Preview'), preview);
  editor.oninput = () => fill(outcome);
  choice.onchange = () => fill(columns,
    field(t('手机号的列名', 'Heading of the numbers'), input('numberColumn', { placeholder: t('手机号', 'phone') })),
    paramsOf(templates.find(({ name }) => name === choice.value)?.text ?? '').map(name =>
      field(t(`${name} 的列名`, `Heading of ${name}`), input(`column.${name}`, { placeholder: name }))),
    field(t('工作表（可选）', 'Sheet (optional)'), input('sheet')));
  choice.onchange();
  return [card(null, editor), outcome];
}

async function render() {
  return [
    heading(title, t('按表格的每一行发送一条短信。', 'One message for each row of a spreadsheet.')),
    isAdmin() && await uploader(),
    card(null, await pagedTable(COLUMNS, async cursor => {
      const { batches, next } = await get('/v1/batches', { cursor });
      return [batches, next];
    }, t('还没有批次。', 'There is no batch yet.'))),
  ];
}

export default { name: 'batches', title, icon: 'M4 4h16v16H4zM4 9h16M4 14.5h16M10 4v16', render };
