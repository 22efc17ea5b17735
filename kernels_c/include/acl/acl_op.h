/* Single-operator models are not supported. This file exists so that an include of it compiles. */
