import { DEFAULT_MAX_PLAN_BYTES } from '../../../host/contract/limits.js';
import { DEFAULT_IDLE_SECONDS, defaultDataDir } from './arguments.js';
import type { ENGLISH_HELP } from './help-en.js';
import { GALLERY_PORT } from './serve.js';

const COMMON_OPTIONS = `  --data-dir <folder>   数据的存放位置。默认：REVIEW_KIT_DATA，否则为用户的
                        数据文件夹。当前：${defaultDataDir(process.env)}
  -h, --help            显示本说明`;

const SHARED_OPTIONS = `  --no-open             只输出地址，不打开浏览器
${COMMON_OPTIONS}`;

const PLAN_OPTIONS = `  --port <number>       默认：任意空闲端口
  --max-plan-bytes <n>  可打开的计划的最大字节数。默认：${DEFAULT_MAX_PLAN_BYTES}`;

const DECISION = `标准输出只有一行 JSON，即审阅的决定：
  {"decision", "comments": [{"quote", "note", "kind", "lines"}], "note"}`;

const EXIT_CODES = `退出码：
  0    已接受，可能附有意见
  1    出错
  2    要求修改
  3    已关闭，没有答复`;

export const CHINESE_HELP: typeof ENGLISH_HELP = {
  overview: `用法：dsh-review-kit <command> [options]

命令：
  review <file>  在浏览器中审阅 Markdown 计划，并输出决定
  start <file>   开始这样的审阅，输出地址后立即返回
  wait <file>    等待该审阅的决定，并输出它
  stop <file>    结束该审阅，不给出答复
  serve          运行独立服务端和组件展示页

选项：
  -h, --help     显示本说明，或某个命令的说明
  -v, --version  显示版本`,

  review: `用法：dsh-review-kit review <file> [options]

在浏览器中打开 Markdown 计划，等待审阅人的决定。对修改后的文件再次运行，
审阅人就能对照上次的批注查看改动。如果 shell 要等命令返回后才显示输出，
请改用 start 和 wait。

${DECISION}

选项：
${PLAN_OPTIONS}
${SHARED_OPTIONS}

${EXIT_CODES}
  130  被 Ctrl+C 停止`,

  start: `用法：dsh-review-kit start <file> [options]

在后台开始审阅 Markdown 计划，并输出地址。请把地址告诉审阅人，再用 wait
获取决定。如果该文件已在审阅中，则再次输出同一个地址。

选项：
${PLAN_OPTIONS}
  --idle-timeout <s>    没有页面打开达到这么多秒后结束。默认：${DEFAULT_IDLE_SECONDS}
${SHARED_OPTIONS}`,

  wait: `用法：dsh-review-kit wait <file> [options]

等待由 start 开始的审阅的决定。即使此命令被中断，审阅也会继续；再次运行
会得到同一个决定。

${DECISION}

选项：
  --timeout <s>         等待这么多秒后放弃。默认：一直等待
${COMMON_OPTIONS}

${EXIT_CODES}
  4    还没有决定：请再次运行`,

  stop: `用法：dsh-review-kit stop <file> [options]

结束由 start 开始的审阅，不给出答复。草稿（如有）会保留。

选项：
${COMMON_OPTIONS}`,

  serve: `用法：dsh-review-kit serve [options]

在 127.0.0.1 上运行独立服务端和组件展示页，并输出带令牌的地址。
按 Ctrl+C 停止。

选项：
  --port <number>       0 表示任意空闲端口。默认：PORT，否则为 ${GALLERY_PORT}（如果空闲）
${SHARED_OPTIONS}

观察者的模型由 REVIEW_KIT_MODEL_URL、REVIEW_KIT_MODEL 和
REVIEW_KIT_MODEL_KEY 设置。`,
};
