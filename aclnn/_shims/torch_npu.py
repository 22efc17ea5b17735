from aclnn.run import become

become(__name__)
