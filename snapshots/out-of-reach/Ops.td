def LoadOp : Op<"load"> {
  string llvmBuilder = [{
    $res = builder.CreateLoad($addr, $volatile_);
  }];
}
