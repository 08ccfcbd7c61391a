import { filled, post } from './api.js';
import { t } from './language.js';
import { fill, h } from './ui.js';

const PLACEHOLDER = /\$\{([\p{L}\p{N}_]{1,32})\}/gu;

export const paramsOf = text => [...new Set([...text.matchAll(PLACEHOLDER)].map(match => match[1]))];

export const wording = ({ signature, text }, valueOf = () => '') =>
  `【${signature.replace(/^【(.+)】$/, '$1')}】${text.replace(PLACEHOLDER, (whole, name) => valueOf(name) || whole)}`;

/** A message as its recipient will see it, and a function that shows another. The service counts the segments. */
export function preview() {
  const bubble = h('div.bubble');
  const length = h('p.note.length');
  let latest;
  function show(text, to) {
    fill(bubble, text || '…');
    const mine = latest = setTimeout(async () => {
      const counted = text.trim() && await post('api/segments', filled({ text, to })).catch(() => null);
      if (mine !== latest) return;
      fill(length, counted && [
        t(`${counted.characters} 字，按 ${counted.segments} 条计费`,
          `${counted.characters} characters, ${counted.segments} ${counted.segments === 1 ? 'segment' : 'segments'}`),
        counted.characters > counted.limit && t(`，超出 ${counted.limit} 字上限`, `: over the limit of ${counted.limit}`),
      ]);
    }, 100);
  }
  return [h('div.preview', bubble, length), show];
}
