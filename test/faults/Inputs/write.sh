# Puts a command through each mishap. The command writes to out/file, and more than 1024 bytes.
set -eux
fresh() { rm -rf out && mkdir out && echo old > out/file; }
alone() { [ "$(ls -A out)" = file ]; }
untouched() { grep -qx old out/file && alone; }
refused() { [ "$1" = 1 ] && grep "cannot write 'out/file': $2" log && untouched; }
# `nohup` and its like leave signals ignored, which a shell cannot undo.
struck() { env --default-signal "$@" LD_PRELOAD="$PWD/mishap.so" sh -c "exec $command" 2> log && status=0 || status=$?; }
command=$1

fresh && struck && [ $status = 0 ] && alone && cp out/file whole || exit 1

fresh && struck MISHAP=0
refused $status 'No space left on device'

fresh && (ulimit -f 1 && sh -c "$command") 2> log && status=0 || status=$?
refused $status 'File too large'

fresh && chmod a-w out && struck && chmod u+w out
refused $status 'Permission denied'

# SIGHUP and SIGTERM wait for the file.
for signal in 1 15; do
    fresh && struck MISHAP=$signal
    [ $status != 0 ] && cmp whole out/file && alone || exit 1
done

# Nothing can tidy up after SIGKILL.
fresh && struck MISHAP=9
[ $status != 0 ] && grep -qx old out/file || exit 1

fresh && ln -sf /dev/full out/file && struck
[ $status = 1 ] && grep 'No space left on device' log && [ -L out/file ] && alone || exit 1

fresh && echo old > linked && ln -sf ../linked out/file && struck
[ -L out/file ] && cmp whole linked
