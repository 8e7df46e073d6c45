import sys

from stylo_tf.cli.main import main

sys.exit(main())
