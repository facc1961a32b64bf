export const EOL = '\n';
export const devNull = '/dev/null';
export const homedir = (): string => '/home/you';
export const tmpdir = (): string => '/tmp';
export const hostname = (): string => 'browser';
export const availableParallelism = (): number => 1;
