import { call, filled, get, path, session } from '../api.js';
import { t } from '../language.js';
import { paramsOf, preview, wording } from '../preview.js';
import { card, field, fill, form, h, heading, input, select, valuesOf } from '../ui.js';

const title = t('发送短信', 'Send');

const numbersIn = text => text.split(/[\n,，;；、]/).map(number => number.trim()).filter(Boolean);

async function render() {
  const { templates } = await get('/v1/templates');
  const choice = select('template', [...templates.map(({ name }) => [name, name]), ['', t('自由文本（只能由手机发送）', 'Free text (by phone only)')]]);
  const chosen = () => templates.find(({ name }) => name === choice.value);
  const content = h('div.stack');
  const [bubble, show] = preview();
  // The same form sent again after a lost answer makes no second SMS.
  const visit = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const attempts = [];

  async function submit(values) {
    const { to, template, text, sendAt, reference } = values;
    const params = chosen() && Object.fromEntries(paramsOf(chosen().text).map(name => [name, values[`param.${name}`]]));
    const request = filled({ to: numbersIn(to), template, text, params, sendAt, reference });
    const body = JSON.stringify(request);
    if (!attempts.includes(body)) attempts.push(body);
    const { messages } = await call('POST', '/v1/messages', request, { 'Idempotency-Key': `${visit}-${attempts.indexOf(body)}` });
    location.hash = messages.length === 1 ? path`#/message?id=${messages[0].id}` : path`#/messages?reference=${reference}`;
  }

  const editor = form([
    field(t('手机号', 'Numbers'), h('textarea', { name: 'to', required: true, rows: 2 }),
      t('每行一个，或用逗号分隔，最多 1,000 个。', 'One a line, or with commas between; up to 1,000.')),
    field(t('模板', 'Template'), choice),
    content,
    h('div.pair',
      field(t('定时发送（可选）', 'Send later (optional)'), input('sendAt', { type: 'datetime-local' }), session.timeZone),
      field(t('标签（可选）', 'Reference (optional)'), input('reference'), t('便于日后查找。', 'To find it by later.'))),
  ], t('发送', 'Send'), submit);
  editor.oninput = () => {
    const values = valuesOf(editor);
    const abroad = numbersIn(values.to).find(number => /^\+\d{8}/.test(number));
    show(chosen() ? wording(chosen(), name => values[`param.${name}`]) : values.text ?? '', abroad);
  };
  choice.onchange = () => {
    fill(content, chosen()
      ? paramsOf(chosen().text).map(name => field(name, input(`param.${name}`, { required: true })))
      : field(t('内容', 'Text'), h('textarea', { name: 'text', required: true, rows: 4 })));
    editor.oninput();
  };
  choice.onchange();
  return [heading(title), h('div.columns', card(null, editor), card(t('预览', 'Preview'), bubble))];
}

export default { name: 'send', title, icon: 'M21 3L3 10l7 4 4 7zM21 3L10 14', adminOnly: true, render };
