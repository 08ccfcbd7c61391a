import { call, filled, get, isAdmin, path, remove } from '../api.js';
import { choices, t, word } from '../language.js';
import { paramsOf, preview, wording } from '../preview.js';
import { ask, button, card, dangerous, field, h, heading, input, select, table } from '../ui.js';

const title = t('模板', 'Templates');

const platformsOf = template => Object.keys(template).filter(name => template[name]?.code ?? template[name]?.id);

async function edit(templates, old = { name: '', kind: 'notice', signature: '', text: '', fallback: true }) {
  const running = (await get('/v1/platforms')).platforms.map(({ name }) => name);
  const platforms = [...new Set([...running, ...platformsOf(old)])];
  const signature = input('signature', { value: old.signature, required: true });
  const text = h('textarea', { name: 'text', value: old.text, required: true, rows: 3 });
  const [bubble, show] = preview();
  signature.oninput = text.oninput = () => show(wording({ signature: signature.value, text: text.value }));
  text.oninput();

  function save({ name, kind, validFor, fallback, ...values }) {
    if (!old.name && templates.some(each => each.name === name)) throw new Error(t('已有同名模板。', 'A template has that name already.'));
    // An order of parameters that was set through the API holds for as long as the text has the same ones.
    const sameParams = String(paramsOf(old.text).sort()) === String(paramsOf(values.text).sort());
    const parts = platforms.filter(platform => values[platform])
      .map(platform => [platform, { id: values[platform], params: sameParams ? old[platform]?.params : undefined }]);
    return call('PUT', path`/v1/templates/${name}`, {
      ...filled({ kind, validFor, signature: values.signature, text: values.text, fallback: fallback === 'yes' }),
      ...Object.fromEntries(parts),
    });
  }

  ask(old.name || t('新建模板', 'New template'), [
    h('div.pair',
      field(t('名称', 'Name'), input('name', { value: old.name, required: true, readOnly: old.name !== '' })),
      field(t('类型', 'Kind'), select('kind', choices('kind'), old.kind))),
    field(t('签名', 'Signature'), signature),
    field(t('内容', 'Text'), text, t('须与平台审核通过的一致。变量写作 ${name}，实际长度随变量而变。', 'As the platform approved it. Write ${name} for a parameter; its value changes the length.')),
    bubble,
    h('div.pair',
      platforms.map(platform => field(t(`${word('channel', platform)}模板编号`, `Its id at ${word('channel', platform)}`),
        input(platform, { value: old[platform]?.code ?? old[platform]?.id ?? '' }))),
      field(t('有效期（可选）', 'Valid for (optional)'), input('validFor', { value: old.validFor?.replace(/^PT(\d+[HMS])$/, (_, simple) => simple.toLowerCase()) ?? '', placeholder: '10m, 24h' })),
      field(t('允许手机补发', 'A phone may send it'), select('fallback', [['yes', t('是', 'Yes')], ['no', t('否', 'No')]], old.fallback ? 'yes' : 'no'))),
  ], t('保存', 'Save'), save);
}

async function render() {
  const { templates, unregistered } = await get('/v1/templates');
  const channels = template => [...platformsOf(template), ...(template.fallback && template.kind !== 'marketing' ? ['phone'] : [])];
  return [
    heading(title, t('平台只发送审核通过的模板。', 'Platforms send only the wordings that they have approved.'),
      isAdmin() && button(t('新建模板', 'New template'), () => edit(templates), 'primary')),
    unregistered.length > 0 && h('div.notice.warn', h('strong', unregistered.map(({ code }) => code).join(', ')), ' ',
      t('未在此登记，直接转交阿里云；没有正文，手机无法补发。运行 ./sms templates import 即可导入。',
        'Not registered here: these pass through to Aliyun and have no text for a phone. Run ./sms templates import.')),
    card(null, table([
      [t('名称', 'Name'), ({ name }) => h('strong.tight', name)],
      [t('类型', 'Kind'), ({ kind }) => h('span.tight', word('kind', kind))],
      [t('内容', 'Text'), template => wording(template)],
      [t('通道', 'Channels'), template => channels(template).map(name => h('span.chip', word('channel', name)))],
      ['', template => isAdmin() && h('div.actions',
        button(t('编辑', 'Edit'), () => edit(templates, template), 'quiet'),
        dangerous(t('删除', 'Delete'), t(`之后将不能再用“${template.name}”发送。已受理的短信不受影响。`, `Nothing more can be sent with “${template.name}”. Accepted messages still go.`),
          () => remove(path`/v1/templates/${template.name}`)))],
    ], templates, t('还没有模板。', 'No templates yet.'))),
  ];
}

export default { name: 'templates', title, icon: 'M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h5', render };
