/** For scripts/sweep.py: sweep.js JOB COUNT FILE prints the page's milliseconds of CPU time, and its module's MB. */
import { launchChromium } from '../support/chromium.js';
import { serve, WEB } from '../support/server.js';
import type * as Jobs from './sweep-jobs.js';

const [job = '', count = '', file = ''] = process.argv.slice(2);
const site = await serve({ '/input/': process.cwd(), '/': WEB });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`${site.url}/bench/`);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const bytes = await page.evaluate(
    async ([module, ...given]) => ((await import(module)) as typeof Jobs).run(...given),
    ['/build/bench/sweep-jobs.js', job, Number(count), `/input/${file}`] as const,
  );
  const { metrics } = await session.send('Performance.getMetrics');
  const seconds = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
  console.log(`${1000 * seconds} ${bytes / 2 ** 20}`);
} finally {
  await browser.close();
  site.close();
}
