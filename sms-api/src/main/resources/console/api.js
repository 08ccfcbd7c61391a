import { t } from './language.js';

/** Who is signed in: {name, role, csrfToken, mode, timeZone, rabbitmqUiUrl}. Empty before that. */
export const session = {};

export const isAdmin = () => session.role === 'admin';

export class Problem extends Error {
  constructor(status, detail) {
    super({
      0: t('连不上服务，请检查网络。', 'The service cannot be reached.'),
      400: t('填写的内容有误。', 'Something is not right.'),
      403: t('没有权限。', 'That is not allowed.'),
      404: t('没有找到。', 'Not found.'),
      409: t('当前状态下不能这样做。', 'That cannot be done now.'),
      413: t('内容超出了限制。', 'That is too large.'),
      429: t('操作太频繁，请稍后再试。', 'Too many requests.'),
    }[status] ?? t('服务暂时不可用，请稍后再试。', 'The service is in trouble.'));
    this.status = status;
    this.detail = detail;
  }
}

export async function call(method, path, body, headers = {}) {
  const isForm = body instanceof FormData;
  const response = await fetch(path, {
    method,
    body: isForm ? body : JSON.stringify(body),
    headers: { ...(!isForm && { 'Content-Type': 'application/json' }), 'X-CSRF-Token': session.csrfToken ?? '', ...headers },
  }).catch(() => { throw new Problem(0); });
  if (response.status === 401 && session.name) location.reload();
  const answer = response.headers.get('Content-Type')?.includes('json') ? await response.json() : {};
  if (!response.ok) throw new Problem(response.status, answer.detail);
  return answer;
}

/** The entries that were filled in. */
export const filled = values => Object.fromEntries(Object.entries(values).filter(([, value]) => (value ?? '') !== ''));

export const query = values => new URLSearchParams(filled(values)).toString();

/** A template tag that keeps each value within its part of the path. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export const get = (route, values = {}) => call('GET', `${route}?${query(values)}`);
export const post = (route, body = {}) => call('POST', route, body);
export const remove = route => call('DELETE', route);
